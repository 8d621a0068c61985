// DOM construction. Text is inserted only as text nodes, so guest strings cannot inject markup.

/** The event listeners of each element, by event type, which {@link patchChildren} transfers. */
const listenersByElement = new WeakMap();

/**
 * Creates an element from a `selector` such as "div.card.live" (the hyperscript convention). Attributes that are false,
 * null or undefined are omitted, and an attribute named like "onclick" is an event listener. `children` may be nested
 * arrays; false, null and undefined are omitted.
 */
export function h(selector, attributes, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (classes.length > 0) {
    element.className = classes.join(" ");
  }
  if (tag === "a" && !attributes?.href) {
    // Without href, an anchor is neither focusable nor a link.
    Object.assign(element, { tabIndex: 0, role: "link" });
  }
  return populateElement(element, attributes, children);
}

export function createSvgElement(tag, attributes, ...children) {
  return populateElement(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** Replaces the children of `element`. `children` has the same format as for {@link h}. */
export function setChildren(element, ...children) {
  element.replaceChildren(...flattenChildren(children));
}

/**
 * Like {@link setChildren}, but updates existing nodes in place, so that focus, scroll positions and a click in progress
 * survive. `children` serve as templates: the caller must not keep references to them. A template with the attribute
 * `data-keep-children` leaves the existing children to a later call.
 */
export function patchChildren(element, ...children) {
  const oldNodes = [...element.childNodes];
  const newNodes = flattenChildren(children).map((child) => (child instanceof Node ? child : new Text(child)));
  for (const [index, newNode] of newNodes.entries()) {
    if (oldNodes[index]) {
      patchNode(oldNodes[index], newNode);
    } else {
      element.append(newNode);
    }
  }
  for (const oldNode of oldNodes.slice(newNodes.length)) {
    oldNode.remove();
  }
}

function patchNode(node, template) {
  if (node.nodeName !== template.nodeName) {
    node.replaceWith(template);
  } else if (node instanceof Element) {
    if (node instanceof HTMLDetailsElement) {
      template.open = node.open;
    }
    for (const name of node.getAttributeNames().filter((candidate) => !template.hasAttribute(candidate))) {
      node.removeAttribute(name);
    }
    for (const { name, value } of template.attributes) {
      if (node.getAttribute(name) !== value) {
        node.setAttribute(name, value);
      }
    }
    if (listenersByElement.has(node) || listenersByElement.has(template)) {
      setListeners(node, listenersByElement.get(template) ?? []);
    }
    if (!template.hasAttribute("data-keep-children")) {
      patchChildren(node, [...template.childNodes]);
    }
  } else if (node.data !== template.data) {
    node.data = template.data;
  }
}

function setListeners(element, listeners) {
  for (const [type, listener] of listenersByElement.get(element) ?? []) {
    element.removeEventListener(type, listener);
  }
  for (const [type, listener] of listeners) {
    element.addEventListener(type, listener);
  }
  listenersByElement.set(element, listeners);
}

function populateElement(element, attributes, children) {
  const listeners = [];
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (name.startsWith("on")) {
      listeners.push([name.slice(2), value]);
    } else if (name === "class") {
      element.classList.add(...Object.keys(value).filter((key) => value[key]));
    } else if (isPresent(value)) {
      element.setAttribute(name, value);
    }
  }
  if (listeners.length > 0) {
    setListeners(element, listeners);
  }
  element.append(...flattenChildren(children));
  return element;
}

function flattenChildren(children) {
  return children.flat(Number.POSITIVE_INFINITY).filter(isPresent);
}

function isPresent(value) {
  return value !== false && value !== null && value !== undefined;
}

/**
 * Scrolls `container` by the minimum distance that shows `row` with a margin. Unlike scrollIntoView, it does not scroll
 * an embedding page.
 */
export function scrollRowIntoView(container, row) {
  const top = row.getBoundingClientRect().top - container.getBoundingClientRect().top + container.scrollTop;
  const margin = Math.max(0, Math.min(container.clientHeight / 6, (container.clientHeight - row.offsetHeight) / 2));
  const maxScrollTop = top - margin;
  const minScrollTop = top + row.offsetHeight + margin - container.clientHeight;
  container.scrollTop = Math.min(maxScrollTop, Math.max(minScrollTop, container.scrollTop));
}

/** Creates mutually exclusive toggle buttons. `options` holds [value, label] pairs. */
export function createButtonGroup(name, options, selectedValue, onSelect) {
  return h(
    "div.button-group",
    { role: "group", "data-group": name },
    options.map(([value, label]) =>
      h(
        "button",
        { "aria-pressed": String(value === selectedValue), "data-value": value, onclick: () => onSelect(value) },
        label,
      ),
    ),
  );
}
