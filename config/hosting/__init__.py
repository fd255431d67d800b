"""Running an instance: the server, middleware, health check, data folder and backups."""
