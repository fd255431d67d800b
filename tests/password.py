"""Every test player's password. It stands apart, since benchmarks run with no Django settings."""

PASSWORD = "three striped squiggles"
