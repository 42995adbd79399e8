"""Views of fights and studies: for the terminal, for a browser and for a spreadsheet."""
