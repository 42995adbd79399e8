"""How much the workbench accepts. Each is well above real use."""

REQUEST_BYTES = 50 * 10**6
FILE_BYTES = 20 * 10**6
FILES = 50
"""In one request or link."""
LINK_BYTES = 10**6
"""Once it is unpacked."""
JOBS = 4
"""At once. Further ones wait."""
SILENT_SECONDS = 30
"""After so long with no progress, a job is taken to be stuck in a rule."""
PRINTED_CHARACTERS = 20_000
"""Of what a house rule prints in one fight. The rest is not shown."""
