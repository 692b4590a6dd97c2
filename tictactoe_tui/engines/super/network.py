from pathlib import Path

WEIGHTS = Path(__file__).parent.parent / "data" / "super.weights"
TRAIT_COUNT = 12
TRAIT_SCALE = 32
WEIGHT_SCALE = 512
