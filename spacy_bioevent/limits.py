"""Every limit on input, each set well above what real papers and corpora hold."""

#: Characters in one document, as in spaCy's `nlp.max_length` ten times over.
MAX_DOCUMENT_CHARS = 10_000_000
#: Fine tokens in one sentence. A longer run is read in parts.
MAX_SENTENCE_PIECES = 400
#: Levels of events inside events.
MAX_NESTING = 20
#: Events in one sentence, and events inside one event when it is written out in full.
MAX_EVENTS = 2_000
