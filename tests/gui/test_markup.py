from PySide6.QtTest import QTest

from studio.gui.markup.dialog import MarkupDialog


def select(editor, text, whole=True):
    cursor = editor.textCursor()
    start = editor.toPlainText().index(text)
    cursor.setPosition(start)
    cursor.setPosition(start + len(text) * whole, cursor.MoveMode.KeepAnchor)
    editor.setTextCursor(cursor)


def open_editor(driver):
    driver.trigger("Mark up the source…")
    return next(dialog for dialog in driver.studio.shell.findChildren(MarkupDialog) if dialog.isVisible())


def test_marks_made_with_the_buttons_give_a_wrapper_that_can_be_marked_again(driver):
    driver.load_html("<pre>Moss: 4\nFern: 9\nOak: 12\n</pre>")
    dialog = open_editor(driver)
    select(dialog.editor, "Moss: 4")
    driver.press("Record")
    driver.wait(lambda: "no field" in dialog.outcome.text())
    for name, text in (("plant", "Moss"), ("price", "4(((")):
        select(dialog.editor, text, whole=False)
        QTest.keyClicks(dialog.field_name, name)
        driver.press("Field")
    driver.wait(lambda: dialog.outcome.text() == "3 records found.")
    assert "Record 3" in dialog.alignment.toPlainText()
    driver.press("Use these records")
    driver.settle()
    assert driver.records()[1:] == [{"plant": "Fern", "price": "9"}, {"plant": "Oak", "price": "12"}]
    assert "(((plant)))Moss" in open_editor(driver).editor.toPlainText()
