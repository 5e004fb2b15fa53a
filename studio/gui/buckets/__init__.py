"""The bucket tree and the dialogs that edit a property."""
