"""The coach: what each choice in a hand was worth."""

from doorcard.study.coach.advice import CAVEAT, Advice, Option, advise, review

__all__ = ["CAVEAT", "Advice", "Option", "advise", "review"]
