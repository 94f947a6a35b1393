"""Whether an essay does what its task demands. A check says "unsure" rather than guess."""
