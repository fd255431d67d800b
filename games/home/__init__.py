"""The home page. It shows several features, so it sits above them all."""
