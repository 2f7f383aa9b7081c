"""Users' text inside Streamlit's Markdown."""

import re

import streamlit as st

# Streamlit turns these into emoji, arrows and links even when they are escaped.
_REWRITTEN = re.compile(r":.+:|--|->|<-|[<>~]=|@|www\.|://|:material", re.IGNORECASE)
_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")


def literal(text: str) -> str:
    """Markdown that shows `text` character for character. Use it in every label and message."""
    return " ".join(_literal_word(word) for word in text.split())


def _literal_word(word: str) -> str:
    if _REWRITTEN.search(word):
        fence = "`" * (word.count("`") + 1)
        return f"{fence} {word} {fence}"
    return _PUNCTUATION.sub(r"\\\g<0>", word)


def complain(problem: Exception | str) -> None:
    st.error(literal(str(problem)))
