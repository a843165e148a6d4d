"""`joodi cafe` and the operator's commands under it. Only `options` is imported at every start."""
