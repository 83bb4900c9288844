// Requests to `zoo review`. The key in the address's fragment admits them.

export async function ask(action, body = {}) {
  const response = await fetch(`api/${action}`, {
    method: "POST",
    headers: { Authorization: `Bearer ${location.hash.slice(1)}` },
    body: JSON.stringify(body),
  }).catch(() => {
    throw new Error("zoo review has stopped. Start it again, and open the address that it prints.");
  });
  const answer = await response.json().catch(() => ({ error: "zoo review failed. Its terminal has the details." }));
  if (!response.ok) throw new Error(answer.error);
  return answer;
}
