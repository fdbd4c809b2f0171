"""The steps of `project.yml`, which rebuild the bundled model from public corpora."""
