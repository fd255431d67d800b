from django.contrib.auth.hashers import Argon2PasswordHasher


class Argon2Hasher(Argon2PasswordHasher):
    """Argon2id at 19 MiB: at Django's 100 MB a hash, a class signing in would fill a small host."""

    memory_cost = 19 * 1024
    time_cost = 2
    parallelism = 1
