name: Model report
description: The rules of a partialrules fit, what they cost and whom they cover.
create_dir: false
