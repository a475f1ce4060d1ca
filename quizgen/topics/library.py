"""The topics, courses and wording in use: built in, in users' folders, or from installed packages."""

from __future__ import annotations

import importlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any

from quizgen.topics import classification, clustering, concepts, data, networks, own, regression, sequences
from quizgen.topics.concepts.selection import Selection
from quizgen.topics.courses import (
    DEFAULT_COURSE,
    Course,
    files_by_name,
    has_own_questions,
    is_course_file,
    read_course,
)
from quizgen.wording import BUILT_IN, Language, QuizgenError, about, check_known, unknown

if TYPE_CHECKING:
    from quizgen.problems.topic import Topic

UNITS = {
    "data": data.TOPICS,
    "regression": regression.TOPICS,
    "classification": classification.TOPICS,
    "clustering": clustering.TOPICS,
    "networks": networks.TOPICS,
    "sequences": sequences.TOPICS,
    "concepts": concepts.TOPICS,
}
OWN_UNIT = "own"
SUBJECTS_TOPIC = "concepts"
"""The topic whose problems are questions, each on a subject."""
DRILLS_TOPIC = "derivations"
UNIT_OF = {name: unit for unit, names in UNITS.items() for name in names}
"""The built-in topics, in teaching order. Each is imported only when it is used."""


@dataclass(frozen=True)
class Library:
    """It never changes: adding to it gives a new one. A user's own topic wins over a built-in one of its name."""

    templates: tuple[Path, ...] = (BUILT_IN,)
    added: Mapping[str, Topic] = field(default_factory=dict)
    chosen_course: Course | None = None

    def with_templates(self, folder: Path) -> Library:
        """The files in the folder override the built-in ones of the same name."""
        if not folder.is_dir():
            raise QuizgenError("files.no_folder").at(folder)
        folder = folder.resolve()
        for part in (folder / built_in.name for built_in in BUILT_IN.iterdir()):
            for path in chain([part], part.rglob("*")):
                # A link or junction could put any of the user's files on a sheet.
                if path.is_symlink() or path.resolve() != path:
                    raise QuizgenError("files.link").at(path)
        return replace(self, templates=(folder, BUILT_IN))

    def with_topics(self, topics: Iterable[Topic]) -> Library:
        return replace(self, added={**self.added, **{topic.name: topic for topic in topics}})

    def with_course(self, name: str | None) -> Library:
        """Concept questions are then drawn from the course's subjects. Without a name, nothing changes."""
        return replace(self, chosen_course=self.find_course(name)) if name else self

    @property
    def course(self) -> Course:
        return self.chosen_course or self.find_course(DEFAULT_COURSE)

    @property
    def has_own_templates(self) -> bool:
        return len(self.templates) > 1

    def language(self, code: str) -> Language:
        return Language(code, self.templates)

    def names(self) -> list[str]:
        return list(dict.fromkeys([*UNIT_OF, *self.added, *own.installed()]))

    def find(self, name: str) -> Topic:
        """The topic that goes by a name, a title or a common alias, in either language."""
        if name not in UNIT_OF and name not in self.added:
            name = self._resolve(name)
        if found := self._own(name):
            return found
        if name == SUBJECTS_TOPIC and self.chosen_course and self.chosen_course.subjects:
            return self.questions(Selection(self.chosen_course.subjects))
        if name == DRILLS_TOPIC and self.chosen_course:
            from quizgen.topics.concepts.derivations import of_topics

            return of_topics(self.chosen_course.topics)
        module = name.replace("-", "_").replace("++", "_pp")
        topic: Topic = importlib.import_module(f"quizgen.topics.{UNIT_OF[name]}.{module}").TOPIC
        return topic

    def title(self, name: str, lang: Language) -> str:
        return str(self._words(name, lang).get("title", name))

    def subjects(self) -> list[str]:
        """The subjects of concept questions, in teaching order."""
        files = files_by_name(self.templates, "concepts")
        titled = [key.rpartition(".")[0] for key in self.language("en").catalogue("messages/subjects")]
        return [name for name in dict.fromkeys([*titled, *files]) if name in files]

    def default_topics(self) -> tuple[str, ...]:
        """Those that the default course's file lists."""
        return self._default_as_written().topics

    def default_subjects(self) -> tuple[str, ...]:
        """Those of the default course, found without loading anyone's topics."""
        listed = self._default_as_written().subjects
        built_in, files = files_by_name((BUILT_IN,), "concepts"), files_by_name(self.templates[:-1], "concepts")
        own_subjects = [name for name, path in files.items() if has_own_questions(path, built_in.get(name))]
        return tuple(dict.fromkeys([*self.find_subjects(listed), *own_subjects]))

    def subject_title(self, name: str, lang: Language) -> str:
        return str(lang.catalogue("messages/subjects").get(f"{name}.title", name))

    def find_subjects(self, typed: Iterable[str]) -> tuple[str, ...]:
        """The subjects that go by these names, titles or aliases, in either language. An alias may have several."""
        subjects = self.subjects()
        spellings: dict[str, list[str]] = {}
        for lang in self.language("en").every():
            words = lang.catalogue("messages/subjects")
            for name in subjects:
                for text in (*words.get(f"{name}.aliases", ()), self.subject_title(name, lang)):
                    spellings.setdefault(_squeezed(text), []).append(name)
        spellings |= {_squeezed(name): [name] for name in subjects}
        found: list[str] = []
        for text in typed:
            if _squeezed(text) not in spellings:
                raise unknown("subject", text, subjects)
            found += [text] if text in subjects else spellings[_squeezed(text)]
        return tuple(dict.fromkeys(found))

    def subject_of(self, topic: str, given: Mapping[str, Any]) -> str:
        """The subject of a problem with these data; empty if it has none."""
        if topic != SUBJECTS_TOPIC:
            return ""
        from quizgen.topics.concepts.stored import subject_of

        return subject_of(given.get("question", {}), self.templates)

    def question_id(self, topic: str, given: Mapping[str, Any]) -> str:
        """For a question on a subject, what it goes by however its options are shuffled."""
        return str(given["question"].get("id", "")) if self.subject_of(topic, given) else ""

    def questions(self, selection: Selection) -> Topic:
        """The topic that sets only the selected questions."""
        from quizgen.topics.concepts.concepts import selected

        return selected(selection)

    def bank(self, subject: str, *, cards: bool = False) -> list[dict[str, Any]]:
        """A subject's choice questions, or its cards."""
        from quizgen.topics.concepts.pools import matching

        return matching(Selection((subject,), kind="written" if cards else ""), self.language("en"))

    def course_files(self) -> dict[str, Path]:
        return files_by_name(self.templates, "courses")

    def find_course(self, name: str) -> Course:
        """By its name, or the path of its file. Users' own topics and subjects join the default course."""
        if is_course_file(name):
            path = Path(name).absolute()
            course = read_course(str(path), path)
        else:
            check_known("course", [name], self.course_files())
            course = read_course(name, path := self.course_files()[name])
        with about(path):
            topics = [topic if topic in UNIT_OF else self._resolve(topic) for topic in course.topics]
            subjects = self.find_subjects(course.subjects)
        if name == DEFAULT_COURSE:
            topics += [SUBJECTS_TOPIC, *self.added, *own.installed()]
            subjects = self.default_subjects()
        elif subjects:
            topics.append(SUBJECTS_TOPIC)
        return replace(course, topics=tuple(dict.fromkeys(topics)), subjects=subjects)

    def find_topic_or_subjects(self, typed: str) -> tuple[str, tuple[str, ...]]:
        """A topic's name and no subjects, or else ``concepts`` and the subjects that go by this name."""
        try:
            return self.find(typed).name, ()
        except QuizgenError as no_topic:
            try:
                return SUBJECTS_TOPIC, self.find_subjects([typed])
            except QuizgenError as no_subject:
                is_nearer = no_subject.fields.get("nearest") and not no_topic.fields.get("nearest")
                raise (no_subject if is_nearer else no_topic) from None

    def _default_as_written(self) -> Course:
        return read_course(DEFAULT_COURSE, self.course_files()[DEFAULT_COURSE])

    def _own(self, name: str) -> Topic | None:
        return self.added.get(name) or own.installed().get(name)

    def _words(self, name: str, lang: Language) -> dict[str, Any]:
        """Without importing a built-in topic, so that listing them is quick."""
        topic = self._own(name)
        return topic.words(lang) if topic else lang.catalogue(f"topics/{name}")

    def _resolve(self, typed: str) -> str:
        names = sorted(self.names(), key=lambda name: self._own(name) is not None)  # later spellings win
        spellings: dict[str, str] = {}
        for name in names:
            for lang in self.language("en").every():
                words = self._words(name, lang)
                spellings |= {_squeezed(text): name for text in (*words.get("aliases", ()), words.get("title", name))}
        spellings |= {_squeezed(name): name for name in names}
        if _squeezed(typed) in spellings:
            return spellings[_squeezed(typed)]
        error = unknown("topic", _squeezed(typed), list(spellings))
        error.fields |= {"name": typed[:60], "nearest": spellings.get(str(error.fields["nearest"]))}
        raise error


def by_unit(names: Iterable[str]) -> dict[str, list[str]]:
    """Topics under their units, in teaching order. Users' own have a unit to themselves."""
    units: dict[str, list[str]] = {unit: [] for unit in [*UNITS, OWN_UNIT]}
    for name in names:
        units[unit_of(name)].append(name)
    return {unit: members for unit, members in units.items() if members}


def unit_of(name: str) -> str:
    return UNIT_OF.get(name, OWN_UNIT)


def is_calculation(name: str) -> bool:
    """Whether a topic is solved from data, and not taken from a bank of questions."""
    return name not in concepts.TOPICS


def _squeezed(text: str) -> str:
    return "".join(sign for sign in text.casefold() if sign not in " -_")
