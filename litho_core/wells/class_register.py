"""Every class that a label set has ever had. Nothing leaves it, so a code or a colour never passes to another class."""

from __future__ import annotations

from bisect import bisect
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate

from litho_core.wells.classes import HIGHEST_CODE, ClassChoices, ClassTable, LabelClass
from litho_core.wells.colours import Paintbox, Style
from litho_core.wells.lithologies import geological_rank, lithology_of
from litho_core.wells.names import label_key, unused


@dataclass(frozen=True)
class Label:
    """A label as a source writes it, with what that source says of its class."""

    text: str
    name: str
    code: int | None = None
    style: Style | None = None


def labels_by_legend(texts: Iterable[str], legend: Mapping[str, str]) -> list[Label]:
    """A label that is a whole number is its class's code, and so is the code that the legend gives a name."""
    codes_by_name = {label_key(name): code for code, name in legend.items()}
    labels = []
    for text in texts:
        key = label_key(text)
        written = codes_by_name.get(key, key)
        is_code = written.isascii() and written.isdecimal() and len(written) <= len(str(HIGHEST_CODE))
        labels.append(Label(text, legend.get(key, text), int(written) if is_code else None))
    return labels


@dataclass(frozen=True)
class ClassRegister:
    """`identities` gives each label's class. `chosen_codes` are those that the user has ever given to a class."""

    classes: tuple[LabelClass, ...] = ()
    identities: dict[str, str] = field(default_factory=dict)
    chosen_codes: tuple[int, ...] = ()

    def table(self, choices: ClassChoices) -> ClassTable:
        return ClassTable(self.classes, choices)

    def including(self, labels: Iterable[Label], choices: ClassChoices) -> ClassRegister:
        """A new label joins the class that has or had its name, or else founds one."""
        return self._placing(labels, self._identities_by_name(choices))

    def including_distinct(self, labels: Sequence[Label], choices: ClassChoices) -> ClassRegister:
        """For labels known to be different classes: none joins by its former name a class that another names today."""
        wanted = {label_key(label.name) for label in labels}
        names_today = {identity: label_key(name) for identity, name in choices.names.items()}
        by_name = {}
        for name, identity in self._identities_by_name(choices).items():
            name_today = names_today.get(identity, name)
            is_claimed_by_another = name_today != name and name_today in wanted
            if not is_claimed_by_another:
                by_name[name] = identity
        return self._placing(labels, by_name)

    def _identities_by_name(self, choices: ClassChoices) -> dict[str, str]:
        first_names = {label_key(each.name): each.identity for each in reversed(self.classes)}
        return first_names | {label_key(name): identity for identity, name in choices.names.items()}

    def _placing(self, labels: Iterable[Label], by_name: dict[str, str]) -> ClassRegister:
        new = [label for label in labels if label.text not in self.identities]
        if not new:
            return self
        founders: dict[str, Label] = {}
        for label in sorted(new, key=_default_order):
            if label_key(label.name) not in by_name:
                founders.setdefault(label_key(label.name), label)
        founded = self.new_classes(list(founders.values()))
        by_name |= {label_key(each.name): each.identity for each in founded}
        identities = self.identities | {label.text: by_name[label_key(label.name)] for label in new}
        return replace(self, classes=_interleaved(self.classes, founded), identities=identities)

    def with_class(self, label: Label) -> tuple[ClassRegister, LabelClass]:
        """A class that no imported label has, such as one that a correction brings."""
        (new,) = self.new_classes([label])
        return replace(self, classes=_interleaved(self.classes, [new])), new

    def with_split(self, name: str, parent: str) -> tuple[ClassRegister, LabelClass]:
        """A part split from a class stands next to it, and takes a shade of it unless its name says another rock."""
        place = [each.identity for each in self.classes].index(parent)
        style_name = name if lithology_of(name) else self.classes[place].name
        (part,) = self.new_classes([Label(name, name, style=self._paintbox().style_for(style_name))])
        classes = (*self.classes[: place + 1], part, *self.classes[place + 1 :])
        return replace(self, classes=classes), part

    def with_legend(self, legend: Mapping[str, str]) -> ClassRegister:
        """A legend that comes after its labels renames their classes. Codes that it gives one name become one class."""
        paintbox = self._paintbox()
        coded = [text for text in self.identities if label_key(text) in legend]
        classes_by_code = {label_key(text): self.identities[text] for text in coded}
        classes = []
        for each in self.classes:
            if classes_by_code.get(str(each.code)) == each.identity:
                each = _renamed(each, legend[str(each.code)], paintbox)
            classes.append(each)
        others = {text: identity for text, identity in self.identities.items() if label_key(text) not in legend}
        renamed = replace(self, classes=tuple(classes), identities=others)
        return renamed.including(labels_by_legend(coded, legend), ClassChoices())

    def new_classes(self, labels: Sequence[Label]) -> list[LabelClass]:
        """A class for each label, with an identity, a code and a colour that no other has had."""
        identities = {each.identity for each in self.classes}
        paintbox = self._paintbox()
        classes = []
        for label, code in zip(labels, self._new_codes(labels), strict=True):
            identity = unused(label.name, identities)
            identities.add(identity)
            style = label.style or paintbox.style_for(label.name)
            classes.append(LabelClass(identity, label.name, code, style.colour, style.pattern))
        return classes

    def _new_codes(self, labels: Sequence[Label]) -> list[int]:
        """The sources' own codes where they are free, and for the rest new numbers."""
        taken = {*self.chosen_codes, *(each.code for each in self.classes)}
        codes = {}
        for number, label in enumerate(labels):
            if label.code is not None and label.code not in taken:
                codes[number] = label.code
                taken.add(label.code)
        # Counting on from the highest keeps clear of the codes that a source has skipped, and may yet bring.
        code = max(taken, default=0)
        for number in range(len(labels)):
            while number not in codes:
                code = (code + 1) % (HIGHEST_CODE + 1)
                if code not in taken:
                    codes[number] = code
        return [codes[number] for number in range(len(labels))]

    def _paintbox(self) -> Paintbox:
        return Paintbox({each.colour for each in self.classes})


def _default_order(label: Label) -> tuple[object, ...]:
    """Classes that come with their styles, from a model file, come in their order too."""
    if label.style:
        return ()
    return geological_rank(label.name), label.code is None, label.text


def _renamed(old: LabelClass, name: str, paintbox: Paintbox) -> LabelClass:
    if lithology_of(name) == lithology_of(old.name):
        return replace(old, name=name)
    style = paintbox.style_for(name)
    return replace(old, name=name, colour=style.colour, pattern=style.pattern)


def _interleaved(old: Sequence[LabelClass], new: Sequence[LabelClass]) -> tuple[LabelClass, ...]:
    """The old classes keep their order. Each new one goes before the first that belongs after it."""
    highest_so_far = list(accumulate((geological_rank(each.name) for each in old), max))
    places = {each.identity: float(place) for place, each in enumerate(old)}
    places |= {each.identity: bisect(highest_so_far, geological_rank(each.name)) - 0.5 for each in new}
    return tuple(sorted([*old, *new], key=lambda each: places[each.identity]))
