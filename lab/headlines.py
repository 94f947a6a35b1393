"""Write the README's table from the tables in the cards and the manual."""

from lab.publishing import publish, published

HEADER = ("Measure", "Marginote", "For comparison", "Conditions")


def headlines() -> list[list[str]]:
    marks = published("agreement")
    mean, corrector, topics = marks["Mean"], published("corrector"), published("off-topic")
    own, other = topics["All, for that prompt"], topics["All, for another"]
    concise = published("substance")["Concise and good beats long and empty"]
    speed = published("side-by-side")
    plain, ours = (float(speed[job]["Seconds"]) for job in list(speed)[:2])
    return [
        [
            "[Agreement with raters' overall marks](models/traits/README.md), QWK",
            mean["QWK"],
            f"{mean['Length alone']} from length alone",
            f"{mean['Essays']} arguments for {len(marks) - 1} prompts. The scores were trained on "
            "neither.",
        ],
        [
            "[A concise, good essay beats a long, empty one](models/reader/README.md)",
            concise["Holds for"],
            "",
            f"{concise['Topics']} model-written pairs, on topics that were not trained on.",
        ],
        [
            "[Corrections](models/corrector/README.md), F0.5",
            corrector["Marginote"]["F0.5"],
            f"{corrector['LanguageTool alone']['F0.5']} from LanguageTool alone",
            "The BEA-2019 dev set, most of it by English learners.",
        ],
        [
            "[Essays for another prompt called off topic](models/relevance/README.md)",
            other["Off topic"],
            f"{own['Off topic']} of on-topic essays are wrongly called",
            f"{other['Essays']} and {own['Essays']} trials on one-line prompts. Its card "
            "says how much of them the models had seen.",
        ],
        [
            "[Seconds for a class of 30](docs/speed.md)",
            f"{ours:.1f}",
            f"{plain:.1f} for the plain stack",
            "Two cores, with the models already loaded. The plain stack is spaCy, LanguageTool, "
            "T5, DistilBERT and KeyBERT, each used as its own manual shows.",
        ],
    ]


if __name__ == "__main__":
    publish("headlines", HEADER, headlines())
