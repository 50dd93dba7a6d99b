// Runs as soon as the markup is there, so that the page looks right while its code arrives.
import { setState } from "./state.ts";

setState(location.hash === "" ? "empty" : "busy");
