"""The hooks, and finding and loading the plugins that a rule spec names."""
