"""One measured ratio, and the table that shows them."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Row:
    work: str
    peer: str
    ours: float
    theirs: float
    unit: str
    goal: float | None = None  # the least ratio that counts as met
    more_is_better: bool = False
    enough: float | None = None  # a value of `ours` that meets the goal whatever the ratio

    @property
    def ratio(self):
        """How many times better than the peer."""
        return self.ours / self.theirs if self.more_is_better else self.theirs / self.ours

    @property
    def verdict(self):
        if self.goal is None:
            return ""
        met = self.ratio >= self.goal or (self.enough is not None and self.ours >= self.enough)
        return "met" if met else "MISSED"


def print_table(rows):
    print("| Work | Ours | Peer | Peer's | Times better | Goal | |")
    print("|---|---|---|---|---|---|---|")
    for row in rows:
        goal = "" if row.goal is None else f"{row.goal:.2g}"
        ours, theirs = (f"{float(f'{n:.3g}'):g} {row.unit}" for n in (row.ours, row.theirs))
        print(
            f"| {row.work} | {ours} | {row.peer} | {theirs} "
            f"| {row.ratio:.2f} | {goal} | {row.verdict} |",
            flush=True,
        )
