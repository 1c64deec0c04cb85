"""Random sequences of what users do. Spies, which know nothing of the product's own records, watch every fit.

A sample is known by its readings, which no two samples of the synthetic rock share.
"""

import tempfile
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

import numpy as np
import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from litho_core.api import Field, Refusal
from litho_core.learn.fit import Fit
from litho_core.learn.fitting.learning import learn
from litho_core.learn.search import searching
from litho_core.models import fits, tuning
from litho_core.project import Project
from litho_core.project.snapshot import Snapshot
from tests.support import field_table

ROCK = dict(enumerate(table for _, table in field_table(cored=9, uncored=0, rows=48).groupby("Well")))
FOREIGN_ROCK = (6, 7, 8)
NAMES = st.sampled_from("ABCDEFG")
PLACES = st.integers(0, 20)  # in a list, going round


def samples_of(well):
    return list(zip(well.readings("GR").tolist(), well.readings("RHOB").tolist(), strict=True))


def labels_in(wells):
    pairs = (zip(samples_of(well), well.labels.at(well.depth), strict=True) for well in wells)
    return {pair for own in pairs for pair in own if pair[1]}


def key_of(fit):
    return b"".join(member.classifier.weights.tobytes() for member in fit.members)


@dataclass
class Made:
    """What one fit learnt from, and every sample whose label reached it by any road."""

    labels: set
    reached: set
    params: dict


class Spies:
    def __init__(self, patch):
        self.made, self.searched, self.predicted = {}, {}, []
        probabilities, run_search = Fit.probabilities, searching.run_search

        def spied_learn(recipe, wells, base=None, **options):
            fit = learn(recipe, wells, base, **options)
            labels = labels_in(wells)
            reached = {sample for sample, _ in labels} | self.searched.get(recipe.params.get("shrinkage"), set())
            if base:
                reached |= self.made[key_of(base)][0].reached
            self.made.setdefault(key_of(fit), []).append(Made(labels, reached, recipe.params))
            return fit

        def spied_search(search, wells, budget, horizon):
            *_, finished = run_search(search, wells, budget, horizon)
            for trial in finished.trials:
                self.searched[trial.params["shrinkage"]] = {sample for sample, _ in labels_in(wells)}
            yield finished

        def spied_probabilities(fit, well, wanted=None):
            rows = np.flatnonzero(wanted)
            self.predicted.append((key_of(fit), well.name, rows, [samples_of(well)[row] for row in rows]))
            return probabilities(fit, well, wanted)

        for module in fits, searching, tuning:
            patch.setattr(module, "learn", spied_learn)
        patch.setattr(tuning, "run_search", spied_search)
        patch.setattr(Fit, "probabilities", spied_probabilities)


class AnySequence(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.temporary, self.patch = tempfile.TemporaryDirectory(), pytest.MonkeyPatch()
        self.folder = Path(self.temporary.name)
        self.spies = Spies(self.patch)
        self.field = Field(self.folder / "project")
        self.numbers = count(1)
        self.born_with = {}  # the labels that there were when each model first appeared
        self.looks = {}  # each class's code and colour

    def teardown(self):
        self.patch.undo()
        self.temporary.cleanup()

    @property
    def now(self):
        return Snapshot(Project(self.folder / "project"))

    def labels_now(self):
        now = self.now
        identities = {each.name: each.identity for each in now.class_table}
        return {(sample, identities[name]) for sample, name in labels_in(now.wells(now.labelled))}

    def add(self, field, name, rock, cored=True, first_row=0, shift=0):
        table = ROCK[rock][first_row:].assign(Well=name, **{"Depth (m)": lambda t: t["Depth (m)"] + shift})
        table.drop(columns=[] if cored else "Lithology").to_csv(path := self.folder / f"{name}.csv", index=False)
        field.add(path, replace=True)

    def a_class(self, place):
        names = self.now.class_names or ["None left"]
        return names[place % len(names)]

    @initialize(cored=st.integers(1, 4), tuned=st.booleans())
    def begin(self, cored, tuned):
        elsewhere = Field(self.folder / "elsewhere")
        for name, rock in zip("ABC", FOREIGN_ROCK, strict=True):
            self.add(elsewhere, name, rock)
        if tuned:
            elsewhere.tune("lda", trials=1, ranges={"shrinkage": (0.5, 0.6)})
        elsewhere.train("lda", tuned=tuned)
        elsewhere.save_model(self.folder / "model.litho")
        for rock, name in enumerate("ABCD"[:cored]):
            self.import_a_well(name, rock, cored=True, first_row=0, shift=0)
        self.field.train("lda")

    @rule(
        name=NAMES,
        rock=st.sampled_from(list(ROCK)),
        cored=st.booleans(),
        first_row=st.sampled_from([0, 8]),
        shift=st.sampled_from([0, 13.5]),
    )
    def import_a_well(self, name, rock, cored, first_row, shift):
        """For a well that is there already, this is a corrected file."""
        self.add(self.field, name, rock, cored, first_row, shift)

    @rule(name=NAMES)
    def delete(self, name):
        if name in self.now.entries:
            self.field.delete(name)

    @rule(how=st.sampled_from(["rename", "merge", "split", "correct", "shift"]), place=PLACES, well=NAMES)
    def relabel(self, how, place, well):
        name, new = self.a_class(place), f"Class {next(self.numbers)}"
        changes = {
            "rename": lambda: self.field.rename_class(name, new),
            "merge": lambda: self.field.merge_classes(name, into=self.a_class(place + 1)),
            "split": lambda: self.field.split_class(name, new, top=1012),
            "correct": lambda: self.field.correct(well, 1014, 1018, name),
            "shift": lambda: self.field.shift(well, 1),
        }
        with suppress(Refusal):
            changes[how]()

    @rule()
    def undo(self):
        self.field.undo()

    @rule(blind=st.lists(NAMES, max_size=1))
    def compare(self, blind):
        self.score(lambda: self.field.compare(["lda"], blind=blind))

    @rule(adopt=st.booleans())
    def tune(self, adopt):
        low = next(self.numbers) / 1000  # each search finds parameters of its own
        self.score(lambda: self.field.tune("lda", trials=1, ranges={"shrinkage": (low, low + 0.0009)}))
        if adopt:
            self.train(tuned=True)

    @rule(tuned=st.booleans())
    def train(self, tuned):
        with suppress(Refusal):
            self.field.train("lda", tuned=tuned)

    @rule()
    def retrain(self):
        with suppress(Refusal):
            self.field.retrain()

    @rule(adapt=st.booleans())
    def open_the_model_file(self, adapt):
        self.field.open_model(self.folder / "model.litho")
        with suppress(Refusal):
            if adapt:
                self.field.adapt()
                self.field.use_model(self.field.models().query("Model.str.endswith('adapted')")["Key"].iloc[0])

    @rule()
    def save_the_model_file(self):
        self.score(lambda: self.field.save_model(self.folder / "model.litho"))

    @rule(place=PLACES)
    def use_another_model(self, place):
        keys = self.field.models()["Key"].tolist()
        self.field.use_model(keys[place % len(keys)])

    def score(self, action):
        """Whatever an action predicts here, it scores as blind."""
        self.spies.predicted.clear()
        with suppress(Refusal):
            action()
        for key, _, _, samples in self.spies.predicted:
            assert any(made.reached.isdisjoint(samples) for made in self.spies.made[key])

    @rule()
    def export_the_final_fit(self):
        self.export(final=True)

    @invariant()
    def any_export_is_honest(self):
        labels = self.labels_now()
        for key in self.field.models()["Key"]:
            self.born_with.setdefault(key, labels)
        self.export(final=False)

    def export(self, final):
        if not self.now.logged:
            return
        self.spies.predicted.clear()
        table = self.field.predict(final=final)
        for key, well, rows, samples in self.spies.predicted:
            is_blind = table.loc[table["WELL"] == well, "BASIS"].str.startswith("blind").to_numpy()[rows]
            called_blind = {sample for sample, blind in zip(samples, is_blind, strict=True) if blind}
            assert any(made.reached.isdisjoint(called_blind) for made in self.spies.made[key])

        (current,) = self.field.models().query("Current").itertuples()
        used = {key for key, *_ in self.spies.predicted}
        assert np.allclose(table.filter(like="P_").sum(axis=1), 1, atol=1e-3)
        if current.Model.endswith(("a file)", "when saved)")):
            assert len(used) == 1
            return
        own = [[made for made in self.spies.made[key] if made.labels <= self.born_with[current.Key]] for key in used]
        assert all(own), "a fit learnt from labels that its model never had"
        assert set.intersection(*({str(made.params) for made in each} for each in own)), "the fits' recipes differ"
        if self.born_with[current.Key] != self.labels_now():
            assert table.query("BASIS != 'corrected by the user'")["BASIS"].str.endswith("out of date").all()

    @invariant()
    def classes_keep_their_codes_and_colours(self):
        for each in self.now.classes:
            assert self.looks.setdefault(each.identity, (each.code, each.colour)) == (each.code, each.colour)
        assert len({code for code, _ in self.looks.values()}) == len(self.looks)


TestAnySequence = AnySequence.TestCase
TestAnySequence.settings = settings(
    max_examples=settings().max_examples // 6, stateful_step_count=18, suppress_health_check=list(HealthCheck)
)
