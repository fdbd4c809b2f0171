"""The `bioevent` command. A command imports spaCy and numba only when it runs, and needs them."""
