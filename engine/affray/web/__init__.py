"""The workbench: one front end (`site`) over one JSON API (`api`), served locally or exported."""
