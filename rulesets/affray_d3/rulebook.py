"""The collector that every other module declares its rules on."""

from affray import Rules

d3 = Rules("d3")
