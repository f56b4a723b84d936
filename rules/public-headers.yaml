# Keeps installed headers usable, and private headers private. If your public headers are not in
# include/ folders, define your own group `public-headers`.
version: 1
groups:
  public-headers: "**/include/**"
rules:
  - id: public-headers-stand-alone
    why: Only public headers are installed, so one that needs a private file breaks every user.
    forbid:
      from: public-headers
      to:
        - "!public-headers"
        - "!@build/**"
        - "!<**>"
  - id: private-headers-stay-private
    why: A detail, internal or private folder belongs to the folder that holds it.
    forbid:
      from: "!**/{owner}/**"
      # A library's sources need its public detail headers, wherever the sources lie.
      to: ["**/{owner}/{detail,internal,private}/**", "!public-headers"]
    optional: true
