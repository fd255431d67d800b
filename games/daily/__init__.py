"""The Daily: one deal a day for everyone, with one ranked attempt."""
