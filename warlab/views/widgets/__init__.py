"""The notebook's widgets: `replay`, `explore`, `duel` and `marathon`."""
