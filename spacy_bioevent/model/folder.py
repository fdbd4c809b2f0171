"""Where a model's files are."""

from pathlib import Path

from ..errors import ModelError

MANIFEST = "bioevent.json"
BUNDLED = Path(__file__).parent.parent / "pretrained"


def locate(pipeline: Path | None) -> Path:
    """The component's folder within a pipeline's, whatever its name; by default, the bundled one."""
    if pipeline is None:
        return BUNDLED
    if not pipeline.is_dir():
        raise ModelError(f"{pipeline}: no such model folder")
    for manifest in (*pipeline.glob(MANIFEST), *sorted(pipeline.glob(f"*/{MANIFEST}"))):
        return manifest.parent
    raise ModelError(f"{pipeline}: this is no bioevent model, since it holds no {MANIFEST}")
