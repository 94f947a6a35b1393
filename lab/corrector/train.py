"""Train the edit tagger and ship it. Run it again to resume from the last checkpoint."""

import shutil

from lab.command import corpora_parser, work_folder
from lab.corrector.fit import DEPTHS, fit
from lab.corrector.prepare import prepare
from lab.corrector.unlabelled import unlabelled_sentences
from lab.freshness import code_fingerprint
from scoring.downloads.hub import ENCODER_FILES, ROBERTA, hub_part
from scoring.downloads.tagger import CHANGES

_TEACHER = hub_part(
    "the tagger's teacher (roberta-large)",
    "FacebookAI/roberta-large",
    "722cf37b1afa9454edce342e7895e588b6ff1d59",
    ENCODER_FILES,
)


def main() -> None:
    parser = corpora_parser(__doc__)
    parser.add_argument("--hours", type=float, default=48, help="shorten the schedule to fit")
    parser.add_argument("--depth", type=int, choices=DEPTHS, default=max(DEPTHS))
    parser.add_argument(
        "--prepare-only", action="store_true", help="to run lab.corrector.fit on another machine"
    )
    options = parser.parse_args()
    folder = work_folder(f"tagger/{code_fingerprint('lab.corrector.train')}-{ROBERTA.folder_name}")
    material = folder / "material.json.xz"
    if not material.exists():
        prepare(options.corpora, list(unlabelled_sentences(options.corpora)), material)
    print(f"The material is in {material}.")
    if not options.prepare_only:
        fit(material, _TEACHER.fetch(), ROBERTA.fetch(), folder, options.hours * 3600)
        shutil.copy(folder / f"changes-{options.depth}.safetensors", CHANGES)
        shutil.copy(folder / "vocabulary.json", CHANGES.parent)


if __name__ == "__main__":
    main()
