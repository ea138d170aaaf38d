"""The notebook's widgets: `replay`, `explore`, `duel`, `marathon` and `scoreboard`."""
