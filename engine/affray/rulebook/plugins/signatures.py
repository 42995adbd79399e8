"""Looking at a plugin's functions, whose annotations may name types that were never imported."""

import inspect
import sys
from collections.abc import Callable
from typing import Any

# From Python 3.14 an annotation is worked out when it is first read, which could then fail.
if sys.version_info >= (3, 14):
    from annotationlib import Format

    def annotations_of(thing: Callable[..., Any]) -> dict[str, Any]:
        return inspect.get_annotations(thing, format=Format.FORWARDREF)

    def signature_of(function: Callable[..., Any]) -> inspect.Signature:
        return inspect.signature(function, annotation_format=Format.FORWARDREF)

else:
    annotations_of, signature_of = inspect.get_annotations, inspect.signature
