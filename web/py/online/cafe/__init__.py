"""A device's side of the café's protocol. Transport, crypto, clock and storage are passed in."""
