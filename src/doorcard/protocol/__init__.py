"""The messages between the server and a seat. The page's types are generated from these."""
