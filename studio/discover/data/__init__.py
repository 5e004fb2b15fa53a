"""What is particular to discovery in JSON, XML and embedded data: ranking its lists, and making tables of them."""
