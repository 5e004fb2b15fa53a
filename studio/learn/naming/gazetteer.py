"""Words by which values show what they are, in lower case: given names, large cities, and the titles of jobs."""


def _words(text: str) -> frozenset[str]:
    """The words of a table, in which `_` stands for a space."""
    return frozenset(word.replace("_", " ") for word in text.split())


GIVEN_NAMES = _words("""
    aaron adam ahmed alan alberto alex alexander alexandra ali alice alison amanda amy ana andrea andreas andrew andy
    angela ann anna anne anthony antonio ashley barbara ben benjamin bill bob brandon brian carl carlos carol caroline
    catherine charles charlie chris christian christina christine christopher claire claudia craig dan daniel dave david
    diana diego ed edward elena elizabeth ellen emily emma eric erin eva eve fatima francesco frank gary george giovanni
    greg hannah hans harry heather helen henry ian ivan jack jacob jake james jan jane jason javier jean jeff jennifer
    jeremy jessica jim joe john jon jonathan jose josé joseph josh joshua juan julia julie justin karen kate katherine
    katie kelly kevin kim kyle laura lauren linda lisa liz luca lucy luis luke marc marco maria marie mario mark markus
    martin mary matt matthew max megan melissa michael michel michelle miguel mike mohammed muhammad natalie nathan
    nicholas nick nicolas nicole nina olga oliver olivia pablo patricia patrick paul pedro peter philip philippe pierre
    priya rachel rahul rebecca richard rob robert roberto ryan sam samantha samuel sandra sara sarah scott sean
    sebastian simon sophie stefan stephanie stephen steve steven susan thomas tim timothy tom tony tyler wei william zoe
""")
PLACES = _words("""
    remote hybrid worldwide anywhere europe usa uk
    amsterdam athens atlanta auckland austin bangalore bangkok barcelona basel beijing belfast bengaluru berlin bern
    birmingham bogotá bordeaux boston brisbane bristol brooklyn brussels bucharest budapest buenos_aires cairo calgary
    cambridge cape_town cardiff chennai chicago cologne copenhagen dallas delhi denver detroit dresden dubai dublin
    düsseldorf edinburgh frankfurt geneva glasgow hamburg hannover helsinki hong_kong houston hyderabad istanbul jakarta
    johannesburg köln kraków kuala_lumpur kyiv lagos las_vegas leeds leipzig lille lisboa lisbon liverpool london
    los_angeles lyon madrid manchester manila marseille melbourne mexico_city miami milan milano minneapolis montreal
    moscow mumbai münchen munich nairobi nantes nashville new_delhi new_york nottingham osaka oslo ottawa oxford paris
    perth philadelphia phoenix portland porto prague pune rio_de_janeiro roma rome rotterdam san_diego san_francisco
    san_jose santiago são_paulo seattle seoul sevilla shanghai sheffield singapore stockholm stuttgart sydney taipei
    tel_aviv tokyo torino toronto toulouse valencia vancouver vienna warsaw warszawa washington wien zurich zürich
""")
JOB_WORDS = _words("""
    accountant administrator advisor analyst architect assistant associate consultant coordinator designer developer
    director driver engineer executive intern junior manager nurse officer operative operator programmer recruiter
    representative scientist senior specialist supervisor teacher technician
    berater entwickler ingenieur mitarbeiter sachbearbeiter werkstudent chargé développeur ingénieur responsable
    technicien analista desarrollador desenvolvedor gerente ingeniero técnico
""")
