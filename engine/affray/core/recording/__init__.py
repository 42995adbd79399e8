"""Recording a fight: which rule emitted each event, and why."""
