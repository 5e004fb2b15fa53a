import studio


def test_a_rule_by_a_table_heading_is_not_given_a_condition_that_only_xpath_can_spell():
    fees = [None if n in (3, 7) else f"${n}.50" for n in range(12)]
    rows = (
        f"<tr class={'sold' if fee else 'gone'}><td>Shop {n}<td><strong>{fee or 'Sold out now'}</strong>"
        for n, fee in enumerate(fees)
    )
    page = studio.Page(f"<table><tr><th>Shop<th>Shipping{''.join(rows)}</table>")
    examples = [{"shop": f"Shop {n}", "shipping": fees[n]} for n in (0, 1, 3)]
    assert [record["shipping"] for record in studio.learn([(page, examples)]).extract(page).records] == fees
