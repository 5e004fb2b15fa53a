"""The folder of rule files: the XSLT stylesheet, its descriptors and the schemas of the results."""
