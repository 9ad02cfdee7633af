"""`dump`: batch items that rebuild a document, by props wherever that is proved exact."""
