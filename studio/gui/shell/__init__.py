"""The frame around the panes: menus, banners, panels and files."""
