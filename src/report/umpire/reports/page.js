// The map opens whole, or on a narrow screen close to the reader's strongest army.
const map = document.querySelector('.map');
const zoom = document.getElementById('zoom');
function lookCloser(isClose) {
  map.classList.toggle('close', isClose);
  zoom.textContent = isClose ? 'See the whole map' : 'Look closer';
  map.scrollLeft = map.dataset.across * map.scrollWidth - map.clientWidth / 2;
  map.scrollTop = map.dataset.down * map.scrollHeight - map.clientHeight / 2;
}
const mapWidth = Number(map.firstElementChild.getAttribute('width'));
zoom.hidden = mapWidth <= map.clientWidth;
zoom.onclick = () => lookCloser(!map.classList.contains('close'));
lookCloser(mapWidth > 1.5 * map.clientWidth);

const form = document.querySelector('form');
const written = document.getElementById('written');

// A row's line: its ticked names, its order, and for a march whatever its other lists add.
function lineOf(row) {
  const [order, ...details] = row.querySelectorAll('select');
  const isMarch = order.selectedOptions[0].hasAttribute('data-march');
  details.forEach(list => list.hidden = !isMarch);
  const ticked = [...row.querySelectorAll('[data-name]:checked')];
  if (!order.value || (row.querySelector('[data-name]') && !ticked.length)) return '';
  const isAlone = isMarch && ticked.length == 1 && ticked[0].hasAttribute('data-leader');
  const names = ticked.map(box => box.value).join(', ') + (isAlone ? ' alone' : '');
  return names + order.value + (isMarch ? details.map(list => list.value).join('') : '');
}

// A leader goes with one corps at most, and then has no order of his own.
function shareOutLeaders() {
  for (const rider of form.querySelectorAll('[data-rider]')) {
    const offers = [...form.querySelectorAll('option')].filter(option => option.value == ' with ' + rider.value);
    const taken = offers.find(option => option.selected && !option.parentElement.hidden);
    for (const option of offers) {
      option.disabled = taken && option != taken;
      if (option.disabled && option.selected) option.parentElement.selectedIndex = 0;
    }
    rider.parentElement.hidden = Boolean(taken);
  }
}

function write() {
  const all = [...form.querySelectorAll('div.row')];
  all.forEach(lineOf);
  shareOutLeaders();
  const rows = all.filter(row => !row.hidden);
  const answers = [...form.querySelectorAll('[name=answer]:checked')].map(box => box.value);
  const typed = [...form.querySelectorAll('[data-before]')].filter(field => field.value.trim());
  const lines = [...answers, ...rows.map(lineOf), ...typed.map(field => field.dataset.before + field.value.trim())];
  const orders = lines.filter(Boolean);
  // The form says all that the player wants, so it takes back whatever an earlier letter added.
  const ending = form.dataset.silence ? [orders.length ? 'No other orders' : form.dataset.silence] : [];
  const letter = [form.dataset.opening, ...orders, ...ending].join('\n');
  written.value = letter;
  written.style.height = 'auto';
  written.style.height = written.scrollHeight + 4 + 'px';
  const mail = encodeURIComponent(letter.replaceAll('\n', '\r\n'));
  document.getElementById('mail').href = `mailto:?subject=${encodeURIComponent(form.dataset.subject)}&body=${mail}`;
  const save = document.getElementById('save');
  save.href = 'data:text/plain;charset=utf-8,' + mail;
  save.download = `${form.dataset.file}-orders.txt`;
  document.getElementById('copy').textContent = 'Copy';
}

if (form) {
  form.oninput = write;
  form.onsubmit = event => event.preventDefault();
  // A browser may put back what was chosen before the page was reloaded.
  window.onpageshow = write;
  document.getElementById('copy').onclick = event => {
    written.select();
    written.setSelectionRange(0, written.value.length);
    // A page that is opened from a file may not have the newer clipboard.
    event.target.textContent = document.execCommand('copy') ? 'Copied' : 'Copy it by hand';
  };
  write();
}
