"""All that the apps may import from `config`."""
