"""Which of the study's places a name in simulation output refers to."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from typing import Literal

from scenarist.analysis.scenarios.calibration.links import Link, place_called
from scenarist.analysis.scenarios.calibration.targets import CORRIDOR, Targets
from scenarist.analysis.scenarios.modelling.edge_ids import edge_ids

# A measurement is one of Vissim's, which are numbered apart from its links.
Naming = Literal["station", "detector", "measurement", "edge"]

_WHOLE = {"corridor", "whole corridor", "route", "all", "total"}
# A detector on one lane of a link, as exported here or as SUMO's tools name it.
_PREFIX = re.compile(r"^(e1det|e1detector|e1|det|loop)_", re.IGNORECASE)
_LANE = re.compile(r"[_.:-](l|lane)?\d{1,2}$", re.IGNORECASE)


class Gazetteer:
    def __init__(self, targets: Targets, links: Sequence[Link]) -> None:
        self.places = targets.places
        self.routes = {route.id.casefold(): at for at, route in targets.route_at.items()}
        if len(targets.roadways) == 1:
            self.routes |= dict.fromkeys(_WHOLE - self.routes.keys(), CORRIDOR)
        self.find = cache(self._find)  # every file of a model has the same names
        self.on_link: dict[str, list[int]] = defaultdict(list)
        self.of_detector: dict[str, list[int]] = defaultdict(list)
        for link, edge in zip(links, edge_ids([link.link for link in links]), strict=True):
            for name in {link.link, edge}:
                self.on_link[name].append(link.place)
            for name in link.detectors:
                self.of_detector[name].append(link.place)

    def _find(self, name: str, naming: Naming) -> list[int]:
        """A link may carry several places. `naming` says what kind of name is likeliest."""
        if naming == "edge":  # exact, as "-12" is the other direction of "12"
            return self.on_link.get(name, [])
        on_link = {} if naming == "measurement" and self.of_detector else self.on_link
        modelled = self.of_detector.get(name) or on_link.get(name)
        found = (naming == "station" and self._own(name)) or modelled or self._own(name)
        if found:
            return found
        if name.casefold() in self.routes:
            return [self.routes[name.casefold()]]
        if naming == "station":
            return []
        bare = _PREFIX.sub("", name)
        # With a prefix, a final number is likelier a lane's than a part of the name.
        for candidate in (_LANE.sub("", name), _LANE.sub("", bare), bare):
            if found := on_link.get(candidate) or self._own(candidate):
                return found
        return []

    def _own(self, name: str) -> list[int]:
        place = place_called(name, self.places)
        return [] if place is None else [place]
