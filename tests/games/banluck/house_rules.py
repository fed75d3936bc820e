"""Random house rules, for tests too slow to leave to Hypothesis."""

from twentyone.core.options import Whole


def seeded_rules(preset, dice, share):
    """The preset, with about this share of its options drawn afresh."""
    changes = {}
    for name, kind in preset.kinds().items():
        if dice.random() < share:
            values = (
                range(kind.least, kind.most + 1) if isinstance(kind, Whole) else getattr(kind, "choices", (False, True))
            )
            changes[name] = dice.choice(values)
    return preset.changed(changes)
