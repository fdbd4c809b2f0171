"""Every limit on input, each set well above what real papers and corpora hold."""

#: Characters in one document, as in spaCy's `nlp.max_length` ten times over.
MAX_DOCUMENT_CHARS = 10_000_000
#: Fine tokens in one sentence. A longer run is read in parts.
MAX_SENTENCE_PIECES = 400
#: Levels of events inside events.
MAX_NESTING = 20
#: Events in one sentence, and events inside one event when it is written out in full.
MAX_EVENTS = 2_000
#: Bytes that one document may take in its file, markup and annotations included.
MAX_RECORD_BYTES = 32 * 2**20
#: How many times larger a compressed file may become. PubMed's XML grows about tenfold.
MAX_EXPANSION = 400
#: Bad records in a row after which a file is taken not to be in its format at all.
MAX_FAULTS_IN_A_ROW = 200
