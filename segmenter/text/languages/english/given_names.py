"""Given names that are common in English-speaking meetings, so that a title can leave out a passing mention."""

GIVEN_NAMES = """
    aaron abdul abigail adam adrian ahmed aisha alan albert alberto alejandro alessandro alex alexander alexandra
    alexandre alexis ali alice alicia alison allison amanda amir amit amy ana anders andre andrea andreas andrew andy
    angela anil anita ann anna anne annie anthony antonio arjun arthur ashley barbara barry becky ben benjamin bernard
    beth betty bill billy bob bobby brad bradley brandon brenda brendan brett brian bruce bruno bryan caleb cameron
    carl carla carlos carmen carol caroline carolyn catherine cathy chad charles charlie cheryl chloe chris christian
    christina christine christoph christopher chuck cindy claire claudia colin connor craig curtis cynthia dan dana
    daniel daniela danielle danny darren dave david debbie deborah deepak denise dennis derek diana diane diego dmitry
    dominic don donald donna doug douglas dustin dylan ed eddie eduardo edward elena elizabeth ellen emily emma eric
    erica erik erin ethan eva evan fabio fatima felix fernando fiona florian francesco francis francisco francois
    frank fred gabriel gareth gary gavin geoff george gerald giovanni giuseppe glenn gordon graham greg gregory
    guillaume hannah hans harold harry hassan heather helen henry howard hugo ian igor irene isaac isabel ivan jack
    jackie jacob jake james jamie jan jane janet jared jason javier jay jean jeff jeffrey jen jennifer jenny jeremy
    jerry jesse jessica jill jim jimmy joan joanna joe joel johan johannes john johnny jon jonas jonathan jorge jose
    joseph josh joshua joyce juan judith judy julia julian julie justin karen karl kate katherine kathleen kathy katie
    keith kelly ken kenneth kevin kim kimberly kurt kyle larry lars laura lauren lawrence lee leo leon leslie liam
    linda lindsay lisa liz lori louis louise luca lucas lucy luis lukas luke lynn manuel marc marco marcus margaret
    maria marie mario marius mark markus martha martin mary matt matteo matthew matthias maureen megan melanie melissa
    michael michel michelle miguel mike mohamed mohammed molly monica muhammad nancy natalie nate nathan neil nicholas
    nick nicolas nicole nigel nina noah oliver olivia olivier omar oscar owen pablo pam pamela paolo patricia patrick
    paul paula pedro pete peter phil philip philippe pierre priya rachel rafael rahul raj rajesh ralph randy ravi
    raymond rebecca ricardo richard rick rob robert roberto robin rodney roger ron ronald ross roy russ russell ruth
    ryan sally sam samantha samuel sandra sanjay sara sarah scott sean sebastian sergey sergio seth shane shannon
    sharon shawn simon sofia sophie stacy stan stefan stephanie stephen steve steven stuart sue suresh susan suzanne
    ted teresa terry theresa thomas tiffany tim timothy tina tobias toby todd tom tommy tony tracy travis trevor tyler
    valerie vanessa victor vijay vincent vladimir walter wayne wendy william yuki zach zachary
    """
