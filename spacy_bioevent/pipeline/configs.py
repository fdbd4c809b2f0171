"""Training configs to settings, and trained models to pipelines."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

import spacy
from spacy.language import Language

from ..errors import BioeventError, InputError
from ..model.extractor import Extractor
from ..model.settings import Settings

CONFIGS = Path(__file__).parent.parent / "configs"


def read_config(name: str) -> tuple[Settings, dict[str, Any]]:
    """The settings and the `[teaching]` section of a config file, or of a shipped one by name."""
    shipped = {path.stem: path for path in sorted(CONFIGS.glob("*.cfg"))}
    path = Path(name) if Path(name).is_file() else shipped.get(name)
    if path is None:
        raise InputError(f"no such file, and no shipped config ({', '.join(shipped)})", name)
    try:
        config = spacy.util.load_config_from_str(path.read_text("utf-8-sig")).interpolate()
        components = config.get("components", {})
        ours = [c for key, c in components.items() if c.get("factory", key) == "bioevent"]
        if not ours and "teaching" not in config:
            raise BioeventError("it has no [components.bioevent] section")
        return Settings.of(ours[0].get("settings", {}) if ours else {}), config.get("teaching", {})
    except ValueError as error:
        raise InputError(" ".join(str(error).split()), path) from None


def to_pipeline(extractor: Extractor) -> Language:
    nlp = spacy.blank("en")
    defaults = asdict(Settings())
    settings = {k: v for k, v in asdict(extractor.settings).items() if v != defaults[k]}
    nlp.add_pipe("bioevent", config={"settings": settings}).extractor = extractor  # type: ignore[attr-defined]
    return nlp
