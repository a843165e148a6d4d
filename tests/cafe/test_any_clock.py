from tests.cafe.company import at_cafe


async def test_a_table_at_the_cafe_has_the_clock_that_its_host_typed(database):
    async with at_cafe(database, "chess", {"clock": "7+3"}) as (_, amal, basim):
        assert [each.table.me.log.view.clocks for each in (amal, basim)] == [[420_000] * 2] * 2
