"""Presenters turn rows into typed values, with their sentences chosen, for templates to lay out."""
