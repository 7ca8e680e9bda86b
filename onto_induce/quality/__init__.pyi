from .alignment import align as align
from .findings import Finding as Finding
from .findings import Report as Report
from .validation import validate as validate
