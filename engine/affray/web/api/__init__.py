"""What the front end can ask for. Each name in a module's `__all__` is an operation.

An operation takes a `Job` and then keyword arguments, whose annotations are checked against the
request. It keeps nothing but caches: a request brings all that it needs, so its process can be
ended at will.
"""
