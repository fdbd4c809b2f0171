"""Text to fine tokens, sentences, entities and a parse, as flat arrays."""
