"""How much one upload may hold. Each limit is far above real use."""

MEGABYTE = 1_000_000
MAX_ESSAYS = 5_000
MAX_FILE_BYTES = 200 * MEGABYTE
MAX_UNPACKED_BYTES = 1_000 * MEGABYTE  # all the zips of an upload together
MAX_TEXT_BYTES = 50 * MEGABYTE  # a CSV, text or HTML file, or the XML inside a DOCX or XLSX
MAX_PDF_PAGES = 100
MAX_COLUMNS = 2_000
