"""Train the reader on every corpus. Run it again to resume from the last checkpoint."""

from lab.command import corpora_parser, work_folder
from lab.freshness import code_fingerprint
from lab.reader.finishing import finishing_lessons
from lab.reader.fit import FINISHING, fit, save, teach
from lab.reader.scripts import divided, scripts_of
from lab.reader.syllabus import Syllabus
from scoring.downloads.hub import MODERNBERT
from scoring.downloads.reader import READER_ADAPTER
from scoring.feedback import TRAITS
from scoring.reader.pieces import Cutter
from scoring.traits.overall import DEFAULT_WEIGHTS


def main() -> None:
    corpora, encoder = corpora_parser(__doc__).parse_args().corpora, MODERNBERT.fetch()
    scripts = [script for script in scripts_of(corpora, divided(corpora)[0]) if script.words]
    folder, cutter = work_folder(f"reader-{code_fingerprint('lab.reader.train')}"), Cutter(encoder)
    weights, syllabus = [DEFAULT_WEIGHTS[trait] for trait in TRAITS], Syllabus(scripts, cutter)
    network, loss = fit(syllabus.lessons(), weights, encoder, folder)
    teach(network, loss, finishing_lessons(syllabus, cutter), FINISHING, folder)
    save(network, READER_ADAPTER)


if __name__ == "__main__":
    main()
