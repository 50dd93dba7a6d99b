"""The reference's adapter, under the name that the manual gives."""

from entropy_core.adapter import main

if __name__ == "__main__":
    main()
