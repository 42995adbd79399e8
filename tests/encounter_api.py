"""Asking for the workbench's `encounters` operations in this process."""

import json
from base64 import b64encode

from affray.web.jobs import handle

NAMES_A_ROSTER = 'roster = "orcs.csv"\n[[combatants]]\ncreature = "knight"\nside = "party"\n'
ORCS = "name,side,count,weapon,Player\nOrc,orcs,2,scimitar,Sam\n"


def reply_to(operation, uploads=None, folder=None, **arguments):
    encoded = {
        name: b64encode(content if isinstance(content, bytes) else content.encode()).decode()
        for name, content in (uploads or {}).items()
    }
    request = {"operation": f"encounters.{operation}", "arguments": arguments, "uploads": encoded}
    replies = []
    handle(json.dumps(request), replies.append, folder and str(folder))
    return json.loads(replies[-1])


def ask(operation, uploads=None, folder=None, **arguments):
    reply = reply_to(operation, uploads, folder, **arguments)
    assert "error" not in reply, reply["error"]
    return reply["result"]
